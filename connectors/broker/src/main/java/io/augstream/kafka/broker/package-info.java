/** A real Kafka broker inside this process, for one machine. */
package io.augstream.kafka.broker;
