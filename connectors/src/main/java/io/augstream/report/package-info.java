/** The JSON form that the reports of audits and benchmarks share. */
package io.augstream.report;
