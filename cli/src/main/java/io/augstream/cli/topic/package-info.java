/** The commands that write or read a topic. */
package io.augstream.cli.topic;
