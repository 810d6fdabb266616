/**
 * What goes in and what comes out: samples, tensors and rejections. Imports {@code image} and
 * {@code primitive}.
 */
package io.augstream.sample;
