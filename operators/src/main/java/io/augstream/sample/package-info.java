/** What goes in and what comes out: samples, tensors and rejections. */
package io.augstream.sample;
