/** How a job runs, on any cluster. */
package io.augstream.jobs.config;
