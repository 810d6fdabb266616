/**
 * Kafka as augstream uses it: client settings and secrets, topics and their retention, what a
 * record means going in and coming out, Flink's source and sink, and a broker for one machine.
 * Imports the batch and tensor formats, and is the only package that configures a Kafka client.
 */
package io.augstream.kafka;
