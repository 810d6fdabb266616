/** The folder in which a local job keeps its checkpoints between runs. */
package io.augstream.jobs.state;
