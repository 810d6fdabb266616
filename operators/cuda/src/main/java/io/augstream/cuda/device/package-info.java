/**
 * A CUDA GPU through JCuda: its kernels, streams and pooled memory. It knows nothing of what the
 * kernels do. Imports {@code image}.
 */
package io.augstream.cuda.device;
