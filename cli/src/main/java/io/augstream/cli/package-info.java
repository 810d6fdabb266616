/** The two programs. Each package below holds the commands of one job, or what they share. */
package io.augstream.cli;
