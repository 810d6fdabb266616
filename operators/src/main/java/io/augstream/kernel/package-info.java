/**
 * The Vector API loops; no other package names its types. Kernels know no augmentation and never
 * allocate.
 *
 * <p>Each is one loop of at most 45 or so vector operations, that passes no vector to another
 * method, because C2 boxes vectors once a method outgrows its inlining budget. A kernel may run up
 * to {@code Raster.SLACK} elements past the end of a run of ints or floats, but never past a run of
 * bytes. Results are the same at every vector width. Imports only {@code image}, {@code primitive}
 * and {@code sample}.
 *
 * <p>A shift's count is a constant, or a local that is set before the loop, and never a field. If
 * JDK 17's C2 has to load the count again within the loop, it may shift only the first lane, since
 * it then takes the scalar for a vector of counts (JDK-8277239 mends that in JDK 18).
 */
package io.augstream.kernel;
