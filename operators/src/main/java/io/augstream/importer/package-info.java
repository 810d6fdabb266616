/** Turns pipelines that Albumentations saved into pipeline files. */
package io.augstream.importer;
