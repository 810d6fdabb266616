/** The policies of torchvision and timm, which draw a few simple operations each. */
package io.augstream.steps.policy;
