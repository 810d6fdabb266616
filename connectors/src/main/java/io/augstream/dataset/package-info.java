/** Datasets on disk, with their labels. Listing reads no pixels, and accounts for all it omits. */
package io.augstream.dataset;
