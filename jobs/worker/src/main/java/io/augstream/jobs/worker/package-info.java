/**
 * The worker that every host runs: it answers a request into a sink, survives a step that throws,
 * and has its outputs audited. It knows no transport.
 */
package io.augstream.jobs.worker;
