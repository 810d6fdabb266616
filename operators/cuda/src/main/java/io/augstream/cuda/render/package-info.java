/**
 * Runs plans on the GPU, a batch at a time, to the same bytes as the fused engine. Each pass that
 * blends pixels becomes one sweep over memory; pads are folded into its reads, and color changes,
 * patches, noise, layers, flips and the tensor's type into its writes. The kernels are the {@code
 * render_*} sources of {@code device}.
 */
package io.augstream.cuda.render;
