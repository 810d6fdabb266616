/** Producers and consumers outside Flink. */
package io.augstream.kafka.client;
