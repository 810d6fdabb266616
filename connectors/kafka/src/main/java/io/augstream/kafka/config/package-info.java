/** The settings of every Kafka client, and the user's file of them, whose secrets stay there. */
package io.augstream.kafka.config;
