/** What every engine implements, and what a host may know of one that runs on a GPU. */
package io.augstream.engine;
