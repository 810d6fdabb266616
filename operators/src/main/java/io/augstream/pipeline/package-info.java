/** The pipeline file: its reader, its presets, and the reference and schema that describe it. */
package io.augstream.pipeline;
