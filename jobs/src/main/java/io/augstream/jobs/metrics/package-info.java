/**
 * The service's Prometheus metrics, and the server that shows them. They belong to the JVM, not to
 * a task, so they outlive restarts. Label values come from closed sets, never from a record.
 */
package io.augstream.jobs.metrics;
