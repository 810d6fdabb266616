/** What a running job tells the process that started it. Metrics are for Prometheus alone. */
package io.augstream.jobs.status;
