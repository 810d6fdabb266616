/** The commands that turn files into files, with no Kafka or Flink. */
package io.augstream.cli.files;
