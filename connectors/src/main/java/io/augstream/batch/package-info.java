/**
 * The input format: WebDataset tars, as Kafka records and as shard files, and the one way in which
 * samples are shuffled into records. Imports {@code image}, {@code sample}, {@code step} and {@code
 * codec}; knows nothing of Kafka.
 */
package io.augstream.batch;
