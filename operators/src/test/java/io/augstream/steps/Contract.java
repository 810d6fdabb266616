package io.augstream.steps;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * What a {@link StepContract} tests. Arguments are the inside of a YAML map, such as {@code size:
 * 32, fill: 9}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Contract {
  String step();

  /** Arguments that suit a picture 60 wide and 48 high. {@code p} is 1 unless they give it. */
  String[] examples() default "";

  /** Arguments that must be refused. */
  String[] refused() default {};

  /** Whether the canvas keeps its size. */
  boolean keepsSize() default true;

  /** Whether the first example's draws vary. */
  boolean random() default true;
}
