/**
 * The learned and random policies of torchvision and timm. Each draws a few simple operations,
 * which then fuse like any others. Imports {@code step} and the other steps' shared operations.
 */
package io.augstream.steps.policy;
