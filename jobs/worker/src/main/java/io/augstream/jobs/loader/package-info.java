/**
 * The local engine: a child process of a trainer, which hosts workers for its loaders. Requests
 * come by a pipe, and tensors leave by shared memory. The messages are in docs/local-engine.md.
 */
package io.augstream.jobs.loader;
