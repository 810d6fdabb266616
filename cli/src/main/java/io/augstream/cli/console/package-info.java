/** What a command shows and how it ends: errors, progress, signals and exit statuses. */
package io.augstream.cli.console;
