/** The commands that explain, list and import pipelines and their steps. */
package io.augstream.cli.pipeline;
