/**
 * The {@code fused} engine: a plan's passes become a chain of stages, and the output pulls strips
 * of rows through it, so that pixels stay in the cache. The loops themselves are in {@code kernel}.
 */
package io.augstream.engine.fused;
