/** Folders that other users of the machine can neither read nor plant files in. */
package io.augstream.folder;
