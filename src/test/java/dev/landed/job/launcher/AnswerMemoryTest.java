package dev.landed.job.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AnswerMemoryTest {
    private static final int MEGABYTE = 1024 * 1024;

    @Test
    void longAnswersShareOneLimitThatShortOnesDoNotMeet() {
        try (AnswerMemory second = new AnswerMemory()) {
            try (AnswerMemory first = new AnswerMemory()) {
                assertThat(first.growTo(16 * MEGABYTE)).isTrue();
                assertThat(second.growTo(MEGABYTE)).isFalse();
                assertThat(second.growTo(64 * 1024)).isTrue();
            }
            assertThat(second.growTo(MEGABYTE)).isTrue();
        }
    }

    @Test
    void anAnswerThatNobodyWaitsForGrowsNoFurther() {
        AnswerMemory abandoned = new AnswerMemory();
        abandoned.close();

        assertThat(abandoned.growTo(MEGABYTE)).isFalse();
    }
}
