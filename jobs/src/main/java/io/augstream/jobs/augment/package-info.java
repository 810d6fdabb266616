/** The augmentation job: one operator, chained between Kafka's source and sink, hosts a worker. */
package io.augstream.jobs.augment;
