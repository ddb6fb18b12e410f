// Work that is done once for all the processors which answer its questions alike.
import { remember } from "../../../runtime/memo.ts";

export type Asker<Subject> = <Answer>(question: (subject: Subject) => Answer) => Answer;

export class SharedAnswers<Subject, Result> {
  private readonly done = new Map<string, { agrees: ((subject: Subject) => boolean)[]; result: Result }[]>();

  /** `work` may learn about the subject only through `ask`. */
  get(key: string, subject: Subject, work: (ask: Asker<Subject>) => Result): Result {
    const earlier = remember(this.done, key, () => []);
    const found = earlier.find(({ agrees }) => agrees.every((agree) => agree(subject)));
    if (found) return found.result;
    const agrees: ((subject: Subject) => boolean)[] = [];
    const result = work((question) => {
      const answer = question(subject);
      agrees.push((other) => question(other) === answer);
      return answer;
    });
    earlier.push({ agrees, result });
    return result;
  }
}
