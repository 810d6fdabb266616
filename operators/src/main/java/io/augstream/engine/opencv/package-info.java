/**
 * The {@code native} engine: a whole-image decode, then OpenCV's own call for each primitive. It is
 * the baseline for speed and the audit's second opinion, so it shares no pixel code with the fused
 * engine but {@link io.augstream.engine.opencv.OpenCvFilters}, and never imports the Vector API.
 *
 * <p>OpenCV's small objects (sizes, scalars, views) are freed by the {@code PointerScope} that each
 * public method opens.
 */
package io.augstream.engine.opencv;
