import { runAsWorker } from 'synckit';
import { readWorkbook } from '../formats/workbook.js';

runAsWorker(readWorkbook);
