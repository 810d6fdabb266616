/** The output: a safetensors document for each sample, JSON rejections, and a folder of both. */
package io.augstream.tensor;
