package io.augstream.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.step.StepCatalog;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.ReflectionSupport;

class EveryStepHasAContractTest {
  @Test
  void everyRegisteredStepIsUnderTheContract() {
    List<Class<?>> tests =
        ReflectionSupport.findAllClassesInPackage(
            "io.augstream.steps",
            type ->
                StepContract.class.isAssignableFrom(type)
                    && type.isAnnotationPresent(Contract.class)
                    && (!type.isMemberClass() || type.isAnnotationPresent(Nested.class)),
            name -> true);
    Set<String> untested = new TreeSet<>(StepCatalog.load().keySet());
    tests.forEach(type -> untested.remove(type.getAnnotation(Contract.class).step()));
    assertThat(untested).as("steps with no StepContract").isEmpty();
  }
}
