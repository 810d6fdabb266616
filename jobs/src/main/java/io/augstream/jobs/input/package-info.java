/** The start of every job: its source, how far that has got, and what it missed. */
package io.augstream.jobs.input;
