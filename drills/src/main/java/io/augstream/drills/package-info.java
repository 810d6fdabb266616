/** Drills do something to running jobs, and then account for every sample. None is shipped. */
package io.augstream.drills;
