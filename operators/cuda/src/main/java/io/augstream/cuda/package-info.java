/**
 * The plans, a batch at a time, on a CUDA GPU. This package shares a batch out among streams;
 * {@code decode} and {@code paint} make the kernels' jobs. Imports {@code device} and {@code
 * engine.planned}.
 */
package io.augstream.cuda;
