/** The worker that every host runs. It answers a request into a sink, and knows no transport. */
package io.augstream.jobs.worker;
