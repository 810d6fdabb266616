/**
 * The commands, and what they share: options, exit statuses, progress and stopping. May import
 * every other package; none imports this one.
 */
package io.augstream.cli;
