package io.github.retick.state.internal.capture.save;

import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.junit.jupiter.api.Test;

class RunWritersTest {
    @Test
    void eachCopyIsAHiddenClassOfItsOwn() {
        MethodHandle any = MethodHandles.identity(int.class);
        Class<?> copy = RunWriters.copyFor(any).getClass();
        assertTrue(copy.isHidden());
        assertNotSame(copy, RunWriters.copyFor(any).getClass());
        assertNull(RunWriters.FOR_COPY.get());
    }
}
