/** Flink's Kafka source and sink. */
package io.augstream.kafka.flink;
