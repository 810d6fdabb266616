/** The whole service in one process, under a load of its own. */
package io.augstream.cli.demo;
