/** torchvision's steps that run other steps. Imports only {@code step} and {@code primitive}. */
package io.augstream.steps.flow;
