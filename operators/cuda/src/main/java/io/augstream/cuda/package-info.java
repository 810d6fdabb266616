/** The {@code cuda} engine. It shares a batch out among streams, to be decoded and rendered. */
package io.augstream.cuda;
