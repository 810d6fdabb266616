/**
 * Steps that take the names, parameters and distributions of Albumentations 2.0. Imports {@code
 * step}, {@code primitive}, {@code image} and the other step packages.
 */
package io.augstream.steps.albumentations;
