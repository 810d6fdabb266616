/**
 * The steps of well-known training recipes that neither torchvision nor Albumentations has in that
 * form. Imports {@code step}, {@code primitive}, {@code image}, {@code sample} and the other step
 * packages.
 */
package io.augstream.steps.recipes;
