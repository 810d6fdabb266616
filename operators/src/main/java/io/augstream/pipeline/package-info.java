/**
 * The pipeline file: reading and checking it, the presets, and the reference and schema that
 * describe it. Imports {@code step} and {@code targets}; finds steps only by their declarations.
 */
package io.augstream.pipeline;
