/** A broker that lives as long as a command. */
package io.augstream.cli.broker;
