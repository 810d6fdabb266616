/**
 * The {@code cuda} engine. This package shares a batch out among streams; {@code decode} and {@code
 * render} make the kernels' jobs.
 */
package io.augstream.cuda;
