/** Connects to a cluster, and finds, creates and configures its topics. */
package io.augstream.kafka.admin;
