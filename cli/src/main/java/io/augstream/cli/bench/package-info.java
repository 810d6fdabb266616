/** The {@code bench} command, and what {@code ab} shares with it. */
package io.augstream.cli.bench;
