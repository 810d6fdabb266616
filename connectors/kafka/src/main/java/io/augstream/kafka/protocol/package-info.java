/** What a job's input records ask for, and the records that answer them. */
package io.augstream.kafka.protocol;
