/** Options that several commands share. */
package io.augstream.cli.option;
