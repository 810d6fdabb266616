package io.augstream.cuda.render;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.plan.ColorPass;
import io.augstream.plan.MovePass;
import io.augstream.plan.Pass;
import io.augstream.plan.ResizePass;
import io.augstream.plan.WarpPass;
import io.augstream.primitive.Blur;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Filter;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Noise;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Patch;

/** Schedules one pass, which reads {@code image} and makes this window of its canvas. */
record PassScheduler(
    BatchContext context,
    PartnerImages partners,
    LazyImage image,
    Size input,
    Size canvas,
    Rect window)
    implements Pass.Visitor<PassResult> {
  @Override
  public PassResult move(MovePass pass) {
    return () -> image.move(pass, input, window);
  }

  @Override
  public PassResult resize(ResizePass pass) {
    return () -> SeparableKernel.resize(context.schedule(), image, pass, window);
  }

  @Override
  public PassResult warp(WarpPass pass) {
    return sweep(new WarpKernel(context.schedule(), pass, image.window(), input, window));
  }

  @Override
  public PassResult color(ColorPass pass) {
    pass.changes().forEach(image::color);
    return () -> image;
  }

  @Override
  public PassResult displace(Displace grid) {
    return sweep(
        PixelKernel.DisplaceKernel.of(
            context.schedule().stream, grid, image.window(), input, canvas));
  }

  @Override
  public PassResult measure(Measure measure) {
    return context.measurements().add(image.region(), measure, window);
  }

  @Override
  public PassResult blur(Blur blur) {
    return () -> SeparableKernel.blur(context.schedule(), image, blur, window);
  }

  @Override
  public PassResult convolution(Convolution filter) {
    return sweep(PixelKernel.ConvolutionKernel.of(context.schedule().stream, filter, canvas));
  }

  @Override
  public PassResult patch(Patch patch) {
    image.patch(patch);
    return () -> image;
  }

  @Override
  public PassResult noise(Noise noise) {
    image.noise(noise);
    return () -> image;
  }

  @Override
  public PassResult paste(Paste paste) {
    return new PasteExecution(context, image, paste, window, partners);
  }

  @Override
  public PassResult filter(Filter filter) {
    return context.filters().add(image, filter, window);
  }

  private PassResult sweep(PixelKernel kernel) {
    return () -> new LazyImage(context.schedule(), image.asInput(), kernel, window);
  }
}
