/**
 * The Vector API loops; no other package names its types. Kernels know no augmentation and never
 * allocate.
 *
 * <p>Each is one loop of at most 45 or so vector operations, that passes no vector to another
 * method, because C2 boxes vectors once a method outgrows its inlining budget. A kernel may run up
 * to {@code Raster.SLACK} elements past the end of a run of ints or floats, but never past a run of
 * bytes. Results are the same at every vector width. Imports only {@code image}, {@code primitive}
 * and {@code sample}.
 */
package io.augstream.kernel;
