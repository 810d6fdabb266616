/** A GPU through JCuda: its streams, pooled memory and kernels, whatever those do. */
package io.augstream.cuda.device;
