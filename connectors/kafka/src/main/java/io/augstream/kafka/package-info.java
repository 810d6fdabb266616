/** A Kafka record and a topic, as the packages below this one see them. */
package io.augstream.kafka;
